// A Chinese Windows for one test file: a Wine prefix with Node, Python, PowerShell and the built binary.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, mkdirSync, openSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { installed } from '../../support/field.ts';
import { inRepo, tempDir } from '../../support/paths.ts';
import { wineEnvironment } from './wine-environment.mjs';

export const NODE = 'C:\\Program Files\\nodejs\\node.exe';
export const CLI = 'C:\\我的 工具\\mcp-inspect\\cli.js';
export const DEMO = [NODE, 'C:\\我的 工具\\mcp-inspect\\demo.js'];
export const STATE = 'C:\\users\\小明\\AppData\\Local\\mcp-inspect\\Data';
export const PROJECT = 'C:\\我的 项目';
/** The registry names the folder of whoever made the prefix. */
const TEMP = `C:\\users\\${userInfo().username}\\Temp`;
/** This gives Windows its language, and code page 936. */
const LOCALE = 'zh_CN.UTF-8';
export const WAIT_MS = 90_000;
export const POLL_MS = 50;

/** Wine shows all of Linux as drive Z. */
export const onDriveZ = (path: string) => `Z:${path.replaceAll('/', '\\')}`;
export const FAULTY = [NODE, onDriveZ(inRepo('e2e/servers/faulty-server.mjs'))];
const LAUNCH = onDriveZ(inRepo('e2e/field/windows/launch.cjs'));

interface Options {
  cwd?: string;
  /** `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
}

export class Windows {
  private readonly prefix = tempDir();
  private readonly env: Record<string, string | undefined>;
  private watchdog?: ChildProcess;

  constructor() {
    const template = installed('windows/prefix');
    for (const name of ['system.reg', 'user.reg', 'userdef.reg', '.update-timestamp'])
      cpSync(join(template, name), join(this.prefix, name));
    const links = {
      'dosdevices/c:': '../drive_c',
      'dosdevices/z:': '/',
      'drive_c/windows': join(template, 'drive_c/windows'),
      'drive_c/Program Files/nodejs': installed('windows/node'),
      'drive_c/Program Files/PowerShell': installed('windows/powershell/powershell'),
      'drive_c/Python312': installed('windows/python'),
      // Wine reads only the locale's name and its encoding, so any locale in UTF-8 can stand for it.
      [`locales/${LOCALE}`]: '/usr/lib/locale/C.utf8',
      'locales/zh_TW.UTF-8': '/usr/lib/locale/C.utf8',
    };
    for (const [name, target] of Object.entries(links)) {
      mkdirSync(dirname(join(this.prefix, name)), { recursive: true });
      symlinkSync(target, join(this.prefix, name));
    }
    cpSync(inRepo('dist'), dirname(this.path(CLI)), { recursive: true });
    for (const folder of [PROJECT, TEMP]) mkdirSync(this.path(folder), { recursive: true });
    // In a file, since a host passes on few variables.
    this.write({ '.npmrc': 'offline=true\nupdate-notifier=false\n' }, 'C:\\users\\小明');
    this.env = {
      ...wineEnvironment(this.prefix),
      PATH: process.env.PATH,
      HOME: this.prefix,
      TMPDIR: this.prefix,
      USER: '小明',
      LOCPATH: join(this.prefix, 'locales'),
      LC_ALL: LOCALE,
      WINEPATH: 'C:\\Program Files\\nodejs;C:\\Python312',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
      MCP_INSPECT_LANG: 'en',
      PYTHONDONTWRITEBYTECODE: '1',
    };
  }

  /** Where a path on drive C is in Linux. */
  path(windowsPath: string): string {
    return join(this.prefix, 'drive_c', windowsPath.replace(/^C:/i, '').replaceAll('\\', '/'));
  }

  /** Writes files into the project's folder. What is not text or bytes is written as JSON. */
  write(files: Record<string, unknown>, folder = PROJECT): void {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(`${folder}\\${name}`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
      );
    }
  }

  /** Wine's processes leave our process group, so a cancelled run would miss them. A shell ends them when we are gone. */
  private boot(): ChildProcess {
    const { env } = this;
    // Otherwise Wine would shut down and boot again between two commands.
    spawnSync('wineserver', ['--persistent=120'], { env, stdio: 'ignore' });
    return spawn('sh', ['-c', 'read _; wineserver --kill'], {
      env,
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  }

  /** Node for Windows cannot use Linux's pipes, so the outermost streams are files. */
  start(argv: readonly string[], { cwd = PROJECT, env }: Options = {}) {
    this.watchdog ??= this.boot();
    const folder = tempDir();
    const stdio = ['stdin', 'stdout', 'stderr'].map((name) => openSync(join(folder, name), 'w+'));
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, stdio, detached: true };
    const child = spawn('wine', [NODE, LAUNCH, ...argv], options);
    for (const descriptor of stdio) closeSync(descriptor);
    const read = (stream: 'stdout' | 'stderr') => readFileSync(join(folder, stream), 'utf8');
    const finished = once(child, 'exit').then(([code]) => ({ code, stdout: read('stdout'), stderr: read('stderr') }));

    async function waitFor(stream: 'stdout' | 'stderr', pattern: RegExp): Promise<RegExpExecArray> {
      for (const end = Date.now() + WAIT_MS; ; await delay(POLL_MS)) {
        const isOver = child.exitCode !== null || Date.now() > end;
        const match = pattern.exec(read(stream));
        if (match) return match;
        if (isOver) throw new Error(`${argv.join(' ')} did not print ${pattern}\n${read('stdout')}\n${read('stderr')}`);
      }
    }

    /** Wine turns SIGINT into Ctrl-C. */
    function stop(signal: NodeJS.Signals = 'SIGINT') {
      if (child.exitCode === null) process.kill(-(child.pid as number), signal);
      return finished;
    }
    return { finished, waitFor, stop };
  }

  run(argv: readonly string[], options?: Options) {
    return this.start(argv, options).finished;
  }

  cli(args: readonly string[], options?: Options) {
    return this.run([NODE, CLI, ...args], options);
  }

  async startInspector(args: readonly string[], options?: Options) {
    const running = this.start([NODE, CLI, '--no-open', '--port', '0', ...args], options);
    const linkPattern = /(http:\/\/(?:127\.0\.0\.1|localhost):\d+)\/\S*#\S*?token=([^\s&]+)\S*(?=\s)/;
    const [link, origin = '', token = ''] = await running.waitFor('stdout', linkPattern);
    return { ...running, link, origin, token };
  }

  /** Ends every process of this prefix, and no other. */
  async stop(): Promise<void> {
    this.watchdog?.kill();
    for (const flag of ['--kill', '--wait']) spawnSync('wineserver', [flag], { env: this.env, stdio: 'ignore' });
  }
}
