from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import audit, ledger, services
from accounts.guests import create_guest
from accounts.ledger import Kind, Share
from accounts.models import Account, Entry, RowIsFinal, User
from tests.accounts.visitors import PASSWORD, lose
from tests.games.tables.tables import race

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
with_threads = pytest.mark.django_db(transaction=True)

POT = "/tables/abc/"


@pytest.fixture
def vera():
    return User.objects.create_user("Вера")


def test_every_registered_user_is_welcomed_once(zhenya):
    call_command("createsuperuser", username="Судья", email="judge@example.com", interactive=False)
    services.register(name="Вера", email="", password=PASSWORD)
    assert [ledger.balance(user) for user in User.objects.all() for _ in range(2)] == [1000] * 6
    assert Entry.objects.count() == 3


def test_a_guest_has_no_account_until_signing_up():
    guest = create_guest()
    assert ledger.balance(guest) == 0
    with pytest.raises(ledger.NotEnoughPoints):
        ledger.hold(user=guest, amount=1, pot=POT)
    assert not Account.objects.exists()
    assert ledger.balance(services.register(name="Вера", email="", password=PASSWORD, guest=guest)) == 1000


def test_a_hold_may_take_the_last_point_and_no_more(zhenya):
    ledger.hold(user=zhenya, amount=600, pot=POT)
    with pytest.raises(ledger.NotEnoughPoints) as refusal:
        ledger.hold(user=zhenya, amount=401, pot=POT)
    assert refusal.value.balance == 400
    ledger.hold(user=zhenya, amount=400, pot=POT)
    assert (ledger.balance(zhenya), ledger.pot_balance(POT)) == (0, 1000)


def test_moving_nothing_writes_nothing():
    guest = create_guest()
    ledger.hold(user=guest, amount=0, pot=POT)
    ledger.pay_out(pot=POT, shares=[Share(guest.pk, 0, Kind.REFUND)])
    assert ledger.pot_balance(POT) == 0
    assert not Account.objects.exists()


@pytest.mark.parametrize("amount", [-1, 0.5, "5"])
def test_an_amount_is_whole_and_not_negative(zhenya, amount):
    with pytest.raises(ValueError, match="whole number"):
        ledger.hold(user=zhenya, amount=amount, pot=POT)
    with pytest.raises(ValueError, match="whole number"):
        ledger.pay_out(pot=POT, shares=[Share(zhenya.pk, amount, Kind.PAYOUT)])


@pytest.mark.parametrize("pot", ["", "tables/abc"])
def test_a_pot_is_named_by_a_path(zhenya, pot):
    with pytest.raises(ValueError, match="path"):
        ledger.hold(user=zhenya, amount=1, pot=pot)


def test_a_pot_pays_all_its_shares_or_none(zhenya, vera):
    for user in zhenya, vera:
        ledger.hold(user=user, amount=100, pot=POT)
    shares = [Share(zhenya.pk, 100, Kind.REFUND), Share(zhenya.pk, 70, Kind.PAYOUT)]
    with pytest.raises(ledger.PotOverdrawn):
        ledger.pay_out(pot=POT, shares=[*shares, Share(vera.pk, 31, Kind.REFUND)])
    assert ledger.pot_balance(POT) == 200
    ledger.pay_out(pot=POT, shares=iter([*shares, Share(vera.pk, 30, Kind.REFUND)]))
    assert (ledger.balance(zhenya), ledger.balance(vera), ledger.pot_balance(POT)) == (1070, 930, 0)


def test_a_hold_is_undone_with_the_callers_transaction(zhenya):
    with transaction.atomic():
        ledger.hold(user=zhenya, amount=100, pot=POT)
        transaction.set_rollback(True)
    assert (ledger.balance(zhenya), ledger.pot_balance(POT)) == (1000, 0)


def test_the_top_up_fills_to_100_once_a_calendar_day(zhenya, monkeypatch):
    midnight = timezone.now().replace(hour=0, minute=0, second=0)
    monkeypatch.setattr(timezone, "now", lambda: midnight - timedelta(seconds=1))
    lose(zhenya, 970)
    assert ledger.top_up(user=zhenya) == 70
    lose(zhenya, 100)
    with pytest.raises(ledger.AlreadyToppedUp):
        ledger.top_up(user=zhenya)
    monkeypatch.setattr(timezone, "now", lambda: midnight)
    assert ledger.top_up(user=zhenya) == 100


@pytest.mark.parametrize("kind", [Kind.STAKE, Kind.FEE])
def test_parked_points_earn_no_top_up_until_they_are_lost(zhenya, vera, kind):
    ledger.hold(user=zhenya, amount=1000, pot=POT, kind=kind)
    with pytest.raises(ledger.NotRunOut):
        ledger.top_up(user=zhenya)
    ledger.pay_out(pot=POT, shares=[Share(vera.pk, 1000, Kind.PAYOUT)])
    assert ledger.top_up(user=zhenya) == 100


def test_only_ones_own_unreturned_stakes_count(zhenya, vera):
    for user in zhenya, vera:
        ledger.hold(user=user, amount=200, pot=POT)
    ledger.hold(user=zhenya, amount=30, pot="/tables/other/")
    assert ledger.staked(ledger.account_of(zhenya)) == 230
    ledger.pay_out(pot=POT, shares=[Share(zhenya.pk, 200, Kind.REFUND), Share(zhenya.pk, 50, Kind.PAYOUT)])
    assert ledger.staked(ledger.account_of(zhenya)) == 30


def test_an_adjustment_cannot_overdraw(zhenya, vera):
    with pytest.raises(ledger.NotEnoughPoints):
        ledger.adjust(user=zhenya, change=-1001, reason="Collusion", author=vera)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda entry: entry.save(),
        lambda entry: entry.delete(),
        lambda entry: Entry(pk=entry.pk, amount=1).save(),
        lambda entry: Entry.objects.update(amount=1),
        lambda entry: Entry.objects.all().delete(),
        lambda entry: Entry.objects.bulk_update([entry], ["amount"]),
        lambda entry: Entry.objects.bulk_create([entry], update_conflicts=True),
        lambda entry: entry.target.credits.update(amount=1),
        lambda entry: entry.source.credits.add(entry),
    ],
)
def test_an_entry_is_final(zhenya, rewrite):
    with pytest.raises(RowIsFinal):
        rewrite(ledger.account_of(zhenya).credits.get())


def test_entries_do_not_vanish_with_their_user(zhenya):
    ledger.balance(zhenya)
    with pytest.raises(ProtectedError):
        zhenya.delete()


@pytest.mark.parametrize(
    ("fields", "constraint"),
    [
        ({"amount": 0}, "entry_moves_points"),
        ({"kind": "gift"}, "entry_has_a_known_kind"),
        ({"kind": Kind.ADJUSTMENT, "reason": "No author"}, "adjustment_has_reason_and_author"),
        ({"kind": Kind.WELCOME}, "(?i)unique"),
        ({"kind": Kind.TOP_UP}, "(?i)unique"),
    ],
)
def test_the_database_refuses_a_bad_entry(zhenya, fields, constraint):
    lose(zhenya, 1000)
    ledger.top_up(user=zhenya)
    sides = {"source": Account.objects.get(is_house=True), "target": ledger.account_of(zhenya)}
    with pytest.raises(IntegrityError, match=constraint):
        Entry.objects.create(**{**sides, "amount": 1, "kind": Kind.PRIZE, **fields})


@pytest.mark.parametrize("owner", [{"pot": POT}, {"user__isnull": False}])
def test_the_database_refuses_a_debt(zhenya, owner):
    ledger.hold(user=zhenya, amount=1, pot=POT)
    with pytest.raises(IntegrityError, match="only_the_house_owes"):
        Account.objects.filter(**owner).update(balance=-1)


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.booleans(), st.integers(0, 1), st.sampled_from(["/a/", "/b/"]), st.integers(0, 700))
    )
)
def test_no_run_of_holds_and_payouts_makes_or_loses_a_point(steps):
    with transaction.atomic():
        users = [User.objects.create_user(name) for name in ["Аня", "Боря"]]
        for is_hold, who, pot, amount in steps:
            with suppress(ledger.NotEnoughPoints, ledger.PotOverdrawn):
                if is_hold:
                    ledger.hold(user=users[who], amount=amount, pot=pot)
                else:
                    ledger.pay_out(pot=pot, shares=[Share(users[who].pk, amount, Kind.PAYOUT)])
        total = sum(map(ledger.balance, users)) + sum(map(ledger.pot_balance, ["/a/", "/b/"]))
        faults = audit.faults()
        transaction.set_rollback(True)
    assert (total, faults) == (2000, [])


@with_threads
def test_two_first_looks_at_once_grant_once(zhenya):
    assert race(*[partial(ledger.balance, zhenya)] * 2) == [1000, 1000]
    assert Entry.objects.count() == 1


@with_threads
def test_two_holds_at_once_cannot_spend_the_same_points(zhenya):
    ledger.balance(zhenya)
    outcomes = race(*(partial(ledger.hold, user=zhenya, amount=600, pot=pot) for pot in ["/a/", "/b/"]))
    assert {type(outcome) for outcome in outcomes} == {type(None), ledger.NotEnoughPoints}
    assert (ledger.balance(zhenya), audit.faults()) == (400, [])


@with_threads
def test_two_top_ups_at_once_pay_once(zhenya):
    lose(zhenya, 1000)
    outcomes = race(*[partial(ledger.top_up, user=zhenya)] * 2)
    assert {type(outcome) for outcome in outcomes} == {int, ledger.AlreadyToppedUp}
    assert (ledger.balance(zhenya), audit.faults()) == (100, [])


@with_threads
def test_two_payouts_at_once_cannot_empty_a_pot_twice(zhenya):
    ledger.hold(user=zhenya, amount=100, pot=POT)
    outcomes = race(*[partial(ledger.pay_out, pot=POT, shares=[Share(zhenya.pk, 100, Kind.REFUND)])] * 2)
    assert {type(outcome) for outcome in outcomes} == {type(None), ledger.PotOverdrawn}
    assert (ledger.balance(zhenya), audit.faults()) == (1000, [])
