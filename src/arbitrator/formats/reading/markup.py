"""Walking through XML from outside, within the limits and without building its tree."""

from arbitrator.engine.limits import MAX_NESTING
from arbitrator.engine.refusal import Malformed

from .files import MAX_ELEMENTS


class Walker:
    """A target for ElementTree's parser. A subclass is told of each element by `enter`."""

    def __init__(self) -> None:
        self.depth = 0
        self._elements = 0

    def read(self, xml: str | bytes) -> None:
        from defusedxml import DefusedXmlException  # A worker that reads no XML stays smaller.
        from defusedxml.ElementTree import DefusedXMLParser, ParseError

        parser = DefusedXMLParser(target=self, forbid_dtd=True)
        try:
            parser.feed(xml)
            parser.close()
        except DefusedXmlException:
            raise Malformed("The XML declares a document type or entities.") from None
        except (ParseError, LookupError, ValueError) as error:  # Or it names an odd encoding.
            raise Malformed(f"The XML is damaged or cut short: {str(error)[:200]}.") from None

    def enter(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self.depth >= MAX_NESTING:
            raise Malformed(f"The XML is nested more than {MAX_NESTING} levels deep.")
        if self._elements > MAX_ELEMENTS:
            raise Malformed(f"The file's XML has more than {MAX_ELEMENTS:,} elements.")
        self.enter(tag.rpartition("}")[2], attributes)
        self.depth += 1

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        """The parser calls this at the end of the document."""
