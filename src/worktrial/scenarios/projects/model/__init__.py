"""What is true in a project, as typed data, and what follows from it. The key and the solver both reason with it."""
