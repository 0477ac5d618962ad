// The entry point of an exported HTML file. It shows the normal page with the trace that is embedded in the file.
import './data/language.ts';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { showExportedTrace } from './data/exported.ts';
import './theme.css';

const embedded = (id: string) => document.getElementById(id)?.textContent ?? '';

void showExportedTrace(embedded('trace'), JSON.parse(embedded('extras')));
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
