import { isObject, isString } from '@mcp-inspect/json';

/** What was found on the user's machine after a connection failed. An `investigation` event records it. */
export interface Facts {
  /** The command as given, masked, and the folder that it was to run in. */
  command?: string;
  cwd?: string;
  /** The folders of the PATH that were searched without success. */
  searched?: string[];
  /** The file that the command resolves to. */
  executable?: string;
  /** A command that does exist, and that was probably meant. */
  nearMatch?: string;
  /** The real command, if the one given is a whole command line. */
  firstWord?: string;
  /** The interpreter that suits a script which was started without it. */
  runner?: string;
  /** The interpreter on the `#!` line of a script that could not be started. */
  shebang?: string;
  /** The interpreter of a virtual environment nearby that was not used. */
  venv?: string;
  /** A script among the arguments that is not there, as resolved. */
  missingScript?: string;
  /** Another folder, from which that script is found. */
  scriptFolder?: string;
  /** Other paths on the same origin that were tried, and the one that answers with MCP. */
  tried?: string[];
  endpoint?: string;
  /** The URL at which a process that was started for stdio serves MCP over HTTP. */
  announced?: string;
  /** A path among those tried that answered 401, and the scheme that it asked for. */
  guarded?: string;
  challenge?: string;
  /** The revision that the server agreed to in a retry without the user's chosen revision. */
  speaks?: string;
  /** The working folder with its `~` expanded to the home folder. */
  homeFolder?: string;
  /** A folder nearby that holds the Python module which was not found. */
  moduleFolder?: string;
  /** The versions that the server ran with. */
  mcpVersion?: string;
  fastmcpVersion?: string;
  nodeVersion?: string;
  /** Set if the script creates a server but never runs it. The value is the package it uses: `mcp` or `fastmcp`. */
  neverRuns?: string;
  /** A script that was started through a symlink, and that compares paths to check whether it is the main module. */
  mainGuard?: string;
  /** A script that makes the same check by putting `file://` before a path which is written differently in a URL. */
  urlGuard?: string;
  /** A script that reads stdin and looks for `Content-Length` headers. */
  readsHeaders?: string;
}

export const isFacts = (value: unknown): boolean =>
  isObject(value) &&
  Object.entries(value).every(([name, fact]) =>
    name === 'searched' || name === 'tried' ? Array.isArray(fact) && fact.every(isString) : isString(fact),
  );
