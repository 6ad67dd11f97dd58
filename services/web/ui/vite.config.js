import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

import { manual } from "./manual/build.js";

// The Host header is kept, or the server would take every write for another site's.
const SERVER = { target: "http://127.0.0.1:8080", changeOrigin: false };

export default defineConfig({
  plugins: [react(), manual()],
  build: {
    outDir: "../casewright_web/static",
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
  server: { proxy: { "/api": SERVER, "/help": SERVER, "/assets": SERVER } },
});
