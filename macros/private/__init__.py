"""What an author keeps from readers: comments, and pages that are not to be published."""
