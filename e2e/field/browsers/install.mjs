// Debian's Firefox and WebKitGTK with their WebDriver servers, a display for them, and a font for Chinese.
import { installConda, installDebian, installPackages } from '../../../scripts/field.mjs';

installDebian(['firefox-esr', 'webkit2gtk-driver', 'xvfb', 'xdotool', 'fonts-wqy-microhei']);
installConda('geckodriver', { geckodriver: '0.37.1' });
installPackages('browsers');
