"""For the site: the examples of the docstrings and of the commands are shown as code."""

import re
from typing import Any

import griffe

_COMMANDS = re.compile(r"(?s)<p>\x08?\s*(Examples?:)\n(.*?)</p>")
_EXAMPLE = re.compile(r"(?m)^>>> .*(?:\n.+)*")

# Else the reference shows such a property as a method.
griffe.stdlib_decorators["keypeg._base.cached.cached_property"] = {"property"}


class FenceExamples(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)


def on_page_content(html: str, **_: Any) -> str:
    return _COMMANDS.sub(r"<p><strong>\1</strong></p><pre><code>\2</code></pre>", html)
