/** A sentence about a watch option, which every front end shares, with the option spelt as it is typed here. */
export function withOptionAsFlag(sentence: string): string {
  return sentence.replace(/^The option (?=[a-z])/, "The option --");
}
