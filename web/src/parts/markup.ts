// The engine escapes all text in its pictures and sheets. But a user's rules run beside it and could
// forge them, so only plain shapes and text get into the page.

import DOMPurify from "dompurify";

const ALLOWED_TAGS = "svg g defs marker path rect text title h2 h3 p ul li b".split(" ");
const ALLOWED_ATTR = `class id data-name viewBox width height x y rx d transform fill opacity stroke
  stroke-width stroke-dasharray stroke-linecap marker-end refX refY markerWidth markerHeight markerUnits
  orient text-anchor text-decoration font-family font-style font-weight`.split(/\s+/);

export function safeMarkup(markup: string): { __html: string } {
  return { __html: DOMPurify.sanitize(markup, { ALLOWED_TAGS, ALLOWED_ATTR }) };
}
