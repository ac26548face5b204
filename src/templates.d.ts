/** A template is imported as its text: by the bundler, or by `scripts/importTemplates.ts`. */
declare module '*.njk' {
  const source: string;
  export default source;
}
