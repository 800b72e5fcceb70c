"""From a PDF file to plain data. Only this package calls PDFium."""
