"""After a Grudge Match: injuries, experience, advances and the saved roster, a side at a time."""
