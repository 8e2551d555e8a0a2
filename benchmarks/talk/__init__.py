"""What is said to the host: wishes, rings, votes, waking and stopping."""
