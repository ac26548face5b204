/** What a user does in the workbench, as steps on its page. */
export function userActions(page) {
  const prompt = page.locator('.quick-input-widget');
  const type = (text) => prompt.locator('input[type=text]').fill(text);
  // Rows move while VS Code searches, so a click may land on another. The best match keeps the focus.
  const pick = async (label, query = label) => {
    await type(query);
    await prompt.locator('.monaco-list-row.focused').getByText(label).first().waitFor();
    await page.keyboard.press('Enter');
  };
  const search = async (label, query) => {
    await page.locator('.command-center-center').click();
    await pick(label, query);
  };
  return {
    prompt,
    runCommand: (title) => search(title, `>Specwarden: ${title}`),
    lens: (text) => page.locator('.codelens-decoration').getByText(text),
    async choose(label) {
      // Until this list is there, the box may still be the last one's.
      await prompt.locator('.quick-input-list').getByText(label).first().waitFor();
      await pick(label);
    },
    /** Returns the file's editor, once it has the focus. */
    async openFile(name) {
      await search(name, name);
      const editor = page.locator(`.monaco-editor.focused[data-uri$="${name}"]`);
      await editor.waitFor();
      return editor;
    },
    async answer(question, text) {
      await prompt.getByText(question).first().waitFor();
      await type(text);
      await page.keyboard.press('Enter');
    },
  };
}
