"""What Word, PowerPoint and Excel files share: relationships between parts, and DrawingML."""
