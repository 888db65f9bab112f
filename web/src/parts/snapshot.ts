// A picture of the page as a file of its own, which has no style sheet.

const PROPERTIES = `fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity
  font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);

export function snapshot(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const elementsOf = (root: SVGElement) => [root, ...root.querySelectorAll<SVGElement>("*")];
  const copies = elementsOf(copy);
  elementsOf(svg).forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of PROPERTIES)
      copies[index]?.style.setProperty(name, style.getPropertyValue(name));
  });
  copy.style.backgroundColor = getComputedStyle(document.documentElement).backgroundColor;
  return new XMLSerializer().serializeToString(copy);
}
