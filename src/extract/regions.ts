/** The kind of page region that an element opens, given the one that it stands in. */
export function regionOf(
  name: string,
  attributes: Record<string, string>,
  outer: string | undefined,
): string | undefined {
  if (name === "main" || attributes.role === "main") return "main";
  return name === "nav" || name === "aside" ? name : outer;
}
