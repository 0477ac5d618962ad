/** The variables for Wine in this prefix. */
export const wineEnvironment = (prefix) => ({
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // Without these, Wine offers to fetch Mono and Gecko, and adds entries to the user's menus. See taskkill.py.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=;taskkill.exe=n',
  // Wine takes the encoding of file names from the locale.
  LC_ALL: 'C.UTF-8',
});
