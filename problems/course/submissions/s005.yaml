My answers are in the attached scan.
