"""What a picture shows, in floats. Nothing here decides a fact."""
