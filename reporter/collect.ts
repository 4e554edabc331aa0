import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { FullConfig, Suite, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { mapImages, RECORD_ATTACHMENT, relativePath, type AttachedRecord } from '../src/report/record.js';
import { redactText } from '../src/report/redact.js';
import type { FailedTest, TestRef } from '../src/report/schema.js';
import { shorten } from '../src/model/text.js';
import type { Entry } from '../src/report/write.js';

const MAX_ERROR_LENGTH = 4000;

type Attempted = Omit<Entry, 'test' | 'flaky'> & { record: AttachedRecord };

/** The checks of a finished run, and its other failures, in an order that workers and shards do not affect. */
export function collect(config: FullConfig, suite: Suite): { entries: Entry[]; failedTests: FailedTest[] } {
  const texts = new Map<string, string>();
  const entries: Entry[] = [];
  const others: { test: TestCase; result: TestResult }[] = [];
  let testRoot = config.configFile && relativePath(path.dirname(config.configFile), config.rootDir);

  for (const test of inOrder(suite.allTests())) {
    // A retry that was skipped or cut short says less than the attempt before it.
    const result = test.results.findLast(({ status }) => status !== 'skipped' && status !== 'interrupted') ?? test.results.at(-1);
    if (!result) continue;
    const checks = checksOf(result, texts);
    const earlier = test.results.slice(0, test.results.indexOf(result)).flatMap((attempt) => checksOf(attempt, texts));
    const failedBefore = new Set(earlier.filter((check) => check.failed).map(subjectOf));
    const lastTry = new Map(checks.map((check) => [subjectOf(check), check]));

    for (const check of checks) {
      const subject = subjectOf(check);
      // As in expect.toPass, which tries a check again within one attempt.
      const madeGood = result.status === 'passed' && lastTry.get(subject)?.failed === false;
      const flaky = !check.failed && failedBefore.has(subject);
      if (check.failed && madeGood) failedBefore.add(subject);
      entries.push({ ...check, test: refOf(test, check.record.testFile), failed: check.failed && !madeGood, flaky });
      testRoot ??= check.record.testRoot;
    }
    if (test.outcome() === 'unexpected' && !checks.some((check) => check.failed)) others.push({ test, result });
  }

  const failedTests = others.map(({ test, result: { status, errors } }): FailedTest => ({
    test: refOf(test, path.posix.join(testRoot ?? '', relativePath(config.rootDir, test.location.file))),
    status: status === 'passed' || status === 'timedOut' ? status : 'failed',
    error: errors.length ? errorText(errors[0]) : 'Expected to fail, but passed.',
  }));
  return { entries, failedTests };
}

export function errorText(error: TestError): string {
  // Redacted before the cut, which could part a password from the `@` that gives it away.
  return shorten(redactText(error.message ?? error.value ?? 'Unknown error'), MAX_ERROR_LENGTH);
}

function checksOf({ attachments }: TestResult, texts: Map<string, string>): Attempted[] {
  const contents = new Map(attachments.map(({ name, body, path: file }) => [name, body ?? file]));
  return attachments.flatMap(({ name, body }) => {
    if (name !== RECORD_ATTACHMENT || !body) return [];
    const record = JSON.parse(gunzipSync(body).toString()) as AttachedRecord;
    // Many checks carry the same style sheet; one copy stays in memory.
    for (const [file, text] of Object.entries(record.sources)) {
      if (!texts.has(text)) texts.set(text, text);
      record.sources[file] = texts.get(text) ?? text;
    }
    const failed = record.result.status !== (record.negated ? 'diff' : 'match');
    return { record, failed, images: mapImages(record.images, (image) => contents.get(image) ?? image) };
  });
}

/** Equal for two tries of one check. */
function subjectOf({ record: { result, negated } }: Attempted): string {
  return JSON.stringify([result.design, negated, result.capture?.target, result.capture?.viewport?.width]);
}

function refOf(test: TestCase, file: string): TestRef {
  const describes: string[] = [];
  for (let suite: Suite | undefined = test.parent; suite?.type === 'describe'; suite = suite.parent) {
    if (suite.title) describes.unshift(suite.title);
  }
  return { title: test.title, describes, file, line: test.location.line, project: test.parent.project()?.name ?? '' };
}

function inOrder(tests: TestCase[]): TestCase[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return tests
    .map((test) => {
      const [, project, file, ...titles] = test.titlePath();
      return { test, key: [file, test.location.line, test.location.column, ...titles, project, test.repeatEachIndex].join('\n') };
    })
    .sort((a, b) => compare(a.key, b.key))
    .map(({ test }) => test);
}
