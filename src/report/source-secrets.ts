/** A character of a query value. A parenthesis that closes no other one ends a CSS `url()`. */
const VALUE = String.raw`(?:\([^\s()]*\)|[^\s"'\x60<>&)…])`;
/** A template's placeholder is code, as are `==` and `=>` after a ternary's `?`. */
const LITERAL = String.raw`(?![$#@]?\{|[=#])`;

const CREDENTIAL = /(?<=[:"'`(=]\/\/)[^\s/?#"`<>]+@/g;
/** Brackets must pair up, as in `ids[]=`, which leaves out selectors such as `&_[data-open=true]`. */
const PARAMETER = new RegExp(String.raw`((?:\?|&(?:amp;)?)[\w%$][\w.%~-]*(?:\[[\w.%-]*\])*=)${LITERAL}${VALUE}+`, 'g');
const WHOLE_URL = /\b(?:https?|wss?|ftp):\/\/[^\s"'`<>)]+/gi;
/** These two look like ordinary code anywhere but in a whole URL: `?token`, and `#name=value` or `;name=value`. */
const BARE_QUERY = /^([^?{]*\?)[\w%.~+/-]+(?=[&#]|$)/;
const OTHER_PARAMETER = new RegExp(String.raw`([#;][\w-]+=)${LITERAL}${VALUE}+`, 'g');

/** Removes the credentials and query values of absolute and relative URLs from source code, and nothing else. */
export function redactSource(code: string): string {
  return code
    .replace(CREDENTIAL, '')
    .replace(PARAMETER, '$1…')
    .replace(WHOLE_URL, (url) => url.replace(BARE_QUERY, '$1…').replace(OTHER_PARAMETER, '$1…'));
}

export function holdsSecret(code: string): boolean {
  return redactSource(code) !== code;
}
