/** What a user does in the workbench, as steps on its page. */
export function userActions(page) {
  const prompt = page.locator('.quick-input-widget');
  const pick = (label) => prompt.locator('.quick-input-list').getByText(label).first().click();
  const go = async (query, label) => {
    await page.locator('.command-center-center').click();
    await prompt.locator('input[type=text]').fill(query);
    await pick(label);
  };
  return {
    prompt,
    pick,
    go,
    runCommand: (title) => go(`>Specwarden: ${title}`, title),
    lens: (text) => page.locator('.codelens-decoration').getByText(text),
    async answer(question, text) {
      await prompt.getByText(question).first().waitFor();
      await prompt.locator('input[type=text]').fill(text);
      await page.keyboard.press('Enter');
    },
  };
}
