"""What the organiser does. Each step is a function from one Event to the next."""
