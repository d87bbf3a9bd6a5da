"""The engines are general searches. They only propose, and a rule or a checked construction decides."""
