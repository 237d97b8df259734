/** `{name}` stands for a value, and `{{name}}` for the text `{name}`. Other braces, such as JSON's, are plain text. */
const PLACEHOLDER = /\{(\{[a-z]\w*\})\}|\{([a-z]\w*)\}/gi;

export function placeholdersIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? []);
}

/** In one pass, so that braces in a value are never read as a placeholder. */
export function fillPlaceholders(template: string, values: Record<string, string>): string {
  return template.replace(PLACEHOLDER, (_, escaped?: string, name = "") => escaped ?? values[name]);
}
