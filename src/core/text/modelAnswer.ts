/** The JSON object in a model's answer, with or without a code fence or some words around it. */
export function jsonInAnswer(answer: string): object | undefined {
  if (!/^\s*(?:\{|```)|```json/i.test(answer)) return undefined;
  try {
    return JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1)) as object;
  } catch {
    return undefined;
  }
}
