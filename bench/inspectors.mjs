// How to start each web inspector and do the same things in it.
import { OFFICIAL, OURS, STATIC_PAGE } from './contestants.mjs';

const button = (page, name) => page.getByRole('button', { name, exact: true });

export const ours = {
  args: (target) => [OURS.cli, '--no-open', '--port', '0', ...target],
  link: /http:\S+token=\S+(?=\s)/,
  showTools: async () => {},
  choose: (page, tool) => page.getByRole('option', { name: new RegExp(`^${tool}`) }).click(),
  field: (page, name) => page.getByLabel(name, { exact: true }),
  run: (page) => button(page, 'Run'),
  backToForm: async () => {},
  search: (page) => page.getByRole('searchbox', { name: 'Filter tools' }),
};

/** The floor of a click or a key. Its controls have the names of ours. */
export const staticPage = { ...ours, args: () => [STATIC_PAGE.cli], link: /http:\S+(?=\s)/, choose: async () => {} };

export const official = {
  args: (target) => [OFFICIAL.cli, ...target],
  env: { CLIENT_PORT: '46274', MCP_SANDBOX_PORT: '0', MCP_APP_ORIGIN_PORT: '0', MCP_AUTO_OPEN_ENABLED: 'false' },
  link: /http:\S+TOKEN=\S+(?=\s)/,
  async showTools(page) {
    await page.getByRole('switch').first().click({ force: true });
    await page.getByText('Tools', { exact: true }).first().click();
  },
  choose: (page, tool) => button(page, tool).click(),
  field: (page, name) => page.getByRole('textbox', { name, exact: true }),
  run: (page) => button(page, 'Execute Tool'),
  backToForm: (page) => button(page, 'Close results').click(),
  search: (page) => page.getByPlaceholder('Search tools...'),
};
