import { create } from 'zustand';

type Overlay = 'palette' | 'shortcuts' | undefined;

export const useOverlay = create<{ shown?: Overlay }>(() => ({}));
export const showOverlay = (shown: Overlay): void => useOverlay.setState({ shown });
