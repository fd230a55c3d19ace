/** The global that the script tag defines. */
declare const Footfall: typeof import('../src/script.js');
