import { expect, test } from 'playwright-design-match';

test('home page', async ({ page }) => {
  await page.goto('/');
  await expect(page).toMatchDesign('home.png');
});

test('navigation bar', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('banner')).toMatchDesign('banner.png');
});
