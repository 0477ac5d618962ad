import { msg } from '@mcp-inspect/i18n';
import type { Language, ProcessCause } from './known-cause.ts';

const CAUSES: ProcessCause[] = [
  {
    evidence: /could not find `Cargo\.toml` in/,
    cause: msg('diagnosis.rust.no-manifest', 'Cargo found no `Cargo.toml` in the working folder or above it.'),
    fix: msg('diagnosis.rust.no-manifest-fix', "Set `--cwd` to the server's project, or add `--manifest-path`."),
  },
  {
    evidence: /could not determine which binary to run/,
    isFatal: true,
    fix: msg('diagnosis.rust.which-binary-fix', 'Name the server with `cargo run --bin NAME`.'),
  },
  {
    evidence: /feature `edition\d+` is required|rustc [\d.]+ is not supported by/,
    isFatal: true,
    cause: msg('diagnosis.rust.too-old', 'The installed Rust is too old for the server or one of its crates.'),
    fix: msg('diagnosis.rust.too-old-fix', 'Run `rustup update`.'),
  },
];

export const rust: Language = {
  launcher: /^cargo$/,
  crashes: [
    {
      error: /^(error(?:\[E\d+\])?: .*)/,
      place: /^\s*--> (.+\.rs):(\d+)/,
      isBuild: true,
      fatal: /^error: could not compile/,
    },
    {
      error: /^thread '.*'.* panicked at (?:'(.*)', )?\S.*\.rs:\d+/,
      fatal: /^thread 'main'/,
    },
  ],
  crashFix: msg(
    'diagnosis.rust.crash-fix',
    'That is a Rust panic. Return the error with `?` in place of `unwrap` or `expect`. `RUST_BACKTRACE=1` shows the calls that led there.',
  ),
  serveFix: msg(
    'diagnosis.rust.serve-fix',
    'After `serve(stdio()).await?`, keep the server running with `service.waiting().await?`.',
  ),
  strayOutputFix: msg(
    'diagnosis.rust.stray-fix',
    'Only JSON-RPC may go to stdout. In Rust, use `eprintln!` in place of `println!`, and give `tracing_subscriber` `.with_writer(std::io::stderr)`.',
  ),
  encodingFix: msg(
    'diagnosis.rust.encoding-fix',
    'In Rust, turn bytes from files or other programs into a `String` before you write them: use `String::from_utf8_lossy`, or `encoding_rs` for another encoding.',
  ),
  causes: CAUSES,
};
