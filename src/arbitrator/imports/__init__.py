"""Other tools' files: bytes in, plain values out. Whatever is wrong raises `Malformed`."""
