import { testPlayground } from "./playground/suite.mjs";

await testPlayground("chromium");
