// A club's pages.
import {} from "./connection.js";
import {} from "./copying.js";
import {} from "./dialogs.js";
import {} from "./focus.js";
