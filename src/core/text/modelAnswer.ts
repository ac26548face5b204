const MOST_TRIES = 20;

/** The last JSON object with this key in a model's answer, whatever words or fences are around it. */
export function jsonInAnswer(answer: string, key: string): object | undefined {
  const starts = [...answer.matchAll(/\{\s*"/g)].map(({ index }) => index);
  const ends = [...answer.matchAll(/\}(?!\s*[,\]}])/g)].map(({ index }) => index + 1);
  for (const end of ends.reverse().slice(0, MOST_TRIES))
    for (const start of starts.slice(0, MOST_TRIES)) {
      const value = parsed(answer.slice(start, end));
      if (value && key in value) return value;
    }
  return undefined;
}

function parsed(text: string): object | undefined {
  try {
    return JSON.parse(text) as object;
  } catch {
    return undefined;
  }
}
