import { createRoot } from 'react-dom/client';
import { connectToProxy } from './backend/socket.ts';
import { App } from './shell/app.tsx';
import './theme.css';

connectToProxy();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
