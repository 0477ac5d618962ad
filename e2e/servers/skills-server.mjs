#!/usr/bin/env node
// Serves the skills in a folder with the official SDK, in either era. A page has two entries, so that paging is used.
import { McpServer } from '@modelcontextprotocol/server';
import { loadSkills } from '@modelcontextprotocol/server/ext/skills/node';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const skills = await loadSkills(process.argv[2], { pageSize: 2 });
serveStdio(() => new McpServer({ name: 'skills', version: '1.0.0' }, { extensions: [skills] }), { legacy: 'serve' });
