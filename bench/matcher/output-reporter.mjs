/** Prints what the tests print, and their errors, and nothing else. */
export default class OutputReporter {
  onStdOut(chunk) {
    process.stdout.write(chunk);
  }

  onTestEnd(_, { errors }) {
    for (const error of errors) console.error(error.message);
  }
}
