/** @file Starts the page. */
