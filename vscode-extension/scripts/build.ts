import { bundle } from "./bundle";

void bundle("dist");
