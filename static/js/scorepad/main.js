// A scorepad's page. The server scores; these modules only take a deal down and get it there.

import {} from "../connection.js";
import {} from "../copying.js";
import {} from "../dialogs.js";
import {} from "../wake-lock.js";

if (document.getElementById("entry")) import("./entry.js");
