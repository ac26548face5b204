/** Returns a function that gives each test of one file its id. Call it in order of position. */
export function testIdsFor(path: string): (names: readonly string[]) => string {
  const uses = new Map<string, number>();
  return (names) => {
    const id = names.length > 0 ? `${path}#${names.join('.')}` : path;
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    return use > 1 ? `${id}~${use}` : id;
  };
}
