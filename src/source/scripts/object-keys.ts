/** The properties whose bare numbers React and Emotion leave without `px`. */
export const UNITLESS =
  /^(line-height|font-weight|opacity|z-index|order|flex(-grow|-shrink)?|aspect-ratio|scale|zoom|stroke-width|\w+-opacity|--.*)$/;

export function camelCase(property: string): string {
  return property.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function kebabCase(key: string): string {
  return key.startsWith('--') ? key : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
