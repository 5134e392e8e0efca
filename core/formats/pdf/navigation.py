"""Finds the bookmarks and the links of a PDF."""

from collections.abc import Iterator

from pikepdf import Dictionary, Object, Pdf


def bookmarks(pdf: Pdf) -> Iterator[Object]:
    """Gives each bookmark that has a title, in order. A damaged file may link them in a circle."""
    waiting, seen = [pdf.Root.get("/Outlines")], set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, Dictionary) and item.objgen not in seen:
            seen.add(item.objgen)
            waiting += [item.get("/Next"), item.get("/First")]
            if "/Title" in item:
                yield item


def addresses(pdf: Pdf) -> dict[tuple[int, int], str]:
    """Gives the address of each link to the web, by its page and its position there."""
    found = {}
    for number, page in enumerate(pdf.pages, 1):
        for position, annotation in enumerate(page.obj.get("/Annots", ())):
            action = annotation.get("/A") if isinstance(annotation, Dictionary) else None
            address = str(action.get("/URI", "")) if isinstance(action, Dictionary) else ""
            if address.lower().startswith(("http://", "https://", "mailto:")):
                found[number, position] = address
    return found
