import { createRoot } from 'react-dom/client';
import './backend/connect.ts';
import { App } from './shell/app.tsx';
import './theme.css';

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
