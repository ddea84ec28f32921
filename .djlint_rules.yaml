# djLint's own max_line_length guides only its formatter.
- rule:
    name: A001
    message: Line is longer than 140 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{141,}$
