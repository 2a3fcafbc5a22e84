// The page's entry. It is kept small, so that it can tell of a failure to load all the rest.
import { reasonOf, showFailure, wireMessages } from "./messages.js";

wireMessages();
try {
  const { run } = await import("./main.js");
  await run();
} catch (error) {
  showFailure(`The playground could not start: ${reasonOf(error)}`);
}
