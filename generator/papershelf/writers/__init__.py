"""Writers turn the model into Markdown pages and exports."""
