import './data/language.ts';
import { createRoot } from 'react-dom/client';
import './data/connect.ts';
import { App } from './app/app.tsx';
import './theme.css';

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
