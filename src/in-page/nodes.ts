/** An element, or one of its pseudo-elements. */
export interface Styled {
  element: Element;
  pseudo: string;
}

const styled: Styled[] = [];
const styledIds = new Map<Element, Record<string, number>>();
const texts: Text[] = [];
const textIds = new Map<Text, number>();

export function idOf(element: Element, pseudo = ''): number {
  const ids = styledIds.get(element) ?? {};
  styledIds.set(element, ids);
  return (ids[pseudo] ??= styled.push({ element, pseudo }) - 1);
}

export function nodeAt(id: number): Styled {
  return styled[id];
}

export function styleOf(id: number): CSSStyleDeclaration {
  return getComputedStyle(styled[id].element, styled[id].pseudo);
}

export function textId(text: Text): number {
  const id = textIds.get(text) ?? texts.push(text) - 1;
  textIds.set(text, id);
  return id;
}

export function textAt(id: number): Text {
  return texts[id];
}
