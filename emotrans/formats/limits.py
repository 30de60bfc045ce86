"""The sizes beyond which a file is refused. They are far above real files."""

LINE_LENGTH = 1_000_000  # characters in a line, cell or paragraph
FILE_SIZE = 100 * 2**20  # bytes, for formats that are read whole; the others stream and have no limit
UNZIPPED_SIZE = 500 * 2**20  # bytes in all parts of a DOCX or XLSX file
NESTING = 100  # elements, lists or JSON values inside one another
