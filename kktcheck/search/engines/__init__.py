"""General searches. They only propose: a fault here costs an answer and never makes a false one."""
