"""Objects that a notebook shows as HTML, Markdown, pictures and so on."""

# This runs under Python 2.7 too. display, update_display and clear_output are there already.


class DisplayObject(object):
    """Some data, or a file of it, to be shown in one form."""

    _mime_type = "text/plain"

    def __init__(self, data=None, url=None, filename=None, metadata=None):
        if url is not None:
            raise NotImplementedError("obtype does not fetch URLs; pass data or filename")
        if filename is not None:
            with open(filename, "rb") as file:
                data = self._decode(file.read())
        self.data, self.filename, self.metadata = data, filename, metadata

    def _decode(self, content):
        return content.decode("utf-8")

    def _form(self):
        return self.data

    def _repr_mimebundle_(self, include=None, exclude=None):
        if self.data is not None:
            return {self._mime_type: self._form()}, self.metadata and {self._mime_type: self.metadata}

    def __repr__(self):
        return "<IPython.core.display.%s object>" % type(self).__name__


class Pretty(DisplayObject):
    """Plain text, shown without quotes."""


class HTML(DisplayObject):
    """A piece of HTML."""

    _mime_type = "text/html"
    _repr_html_ = DisplayObject.__dict__["_form"]


class Markdown(DisplayObject):
    """A piece of Markdown."""

    _mime_type = "text/markdown"
    _repr_markdown_ = DisplayObject.__dict__["_form"]


class Latex(DisplayObject):
    """A piece of LaTeX."""

    _mime_type = "text/latex"


class Math(Latex):
    """A formula in LaTeX."""

    def _form(self):
        return r"$\displaystyle %s$" % self.data.strip("$")


class Javascript(DisplayObject):
    """A script for the browser to run."""

    _mime_type = "application/javascript"


class JSON(DisplayObject):
    """A dict or a list, shown as a tree."""

    _mime_type = "application/json"

    def __init__(self, data=None, url=None, filename=None, expanded=False, root="root"):
        DisplayObject.__init__(self, data, url, filename, {"expanded": expanded, "root": root})
        if isinstance(self.data, (str, type(u""))):
            import json

            self.data = json.loads(self.data)


class SVG(DisplayObject):
    """A picture in SVG, or the name of a file that holds one."""

    _mime_type = "image/svg+xml"
    _repr_svg_ = DisplayObject.__dict__["_form"]

    def __init__(self, data=None, url=None, filename=None, metadata=None):
        if isinstance(data, str) and "<" not in data:
            data, filename = None, data
        DisplayObject.__init__(self, data, url, filename, metadata)


class Image(DisplayObject):
    """A picture in PNG, JPEG or GIF: its bytes, its file, or a URL for the browser to fetch."""

    def __init__(self, data=None, url=None, filename=None, format=None, width=None, height=None):
        if isinstance(data, str) and not isinstance(data, bytes):
            is_url = data.startswith(("http://", "https://"))
            data, url, filename = (None, data, None) if is_url else (None, None, data)
        size = dict((k, v) for k, v in [("width", width), ("height", height)] if v)
        DisplayObject.__init__(self, data, None, filename, size)
        if url is not None:
            self._mime_type = "text/html"
            self.data = "<img%s/>" % _attributes(src=url, **size)
        else:
            kind = {b"\xff\xd8": "jpeg", b"GI": "gif"}.get(bytes(self.data[:2]), "png")
            self._mime_type = "image/" + kind

    def _decode(self, content):
        return content


class IFrame(HTML):
    """Another page, inside this one."""

    def __init__(self, src, width, height):
        HTML.__init__(self, "<iframe%s></iframe>" % _attributes(src=src, width=width, height=height))


def _attributes(**values):
    escape = lambda value: str(value).replace("&", "&amp;").replace('"', "&quot;")
    return "".join(' %s="%s"' % (name, escape(values[name])) for name in sorted(values))


class DisplayHandle(object):
    """Something on display that can be replaced."""

    def __init__(self, display_id):
        self.display_id = display_id

    def display(self, obj, **options):
        """Show obj as another display with this id."""
        display(obj, display_id=self.display_id, **options)

    def update(self, obj, **options):
        """Replace every display with this id."""
        update_display(obj, display_id=self.display_id, **options)

    def __repr__(self):
        return "<DisplayHandle display_id=%s>" % self.display_id
