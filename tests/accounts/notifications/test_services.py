from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone, translation

from accounts import blocking
from accounts.friends import follow
from accounts.models import Notification
from accounts.notifications import Kind, notify_all, settle, withdraw
from accounts.notifications.wording import ClubNews, TournamentNews
from core.models import Job
from portal.privacy.deletion import delete_account
from portal.succession import move_guest
from tests.accounts.notifications.calls import TABLE, befriend, call, calling, give_address, subscribe
from tests.games.tables.tables import client_of, race
from tests.sockets import text_of


def test_a_person_hears_of_an_occasion_once_even_after_it_is_settled(anna):
    call(anna)
    call(anna)
    assert calling(anna) == ["It is your turn in a slow game."]

    settle(Kind.TURN, table_key=TABLE)
    call(anna)
    assert (calling(anna), anna.notifications.count()) == ([], 1)


def test_two_who_tell_at_once_make_one_notification(transactional_db, anna):
    race(lambda: call(anna), lambda: call(anna))

    assert anna.notifications.count() == 1


def test_a_notification_and_its_job_share_the_fate_of_their_cause(anna):
    give_address(anna)
    with transaction.atomic():
        call(anna)
        assert Job.objects.count() == 1
        transaction.set_rollback(True)

    assert (Notification.objects.count(), Job.objects.count()) == (0, 0)


def test_a_crowd_costs_three_queries_and_no_job_without_a_channel(people, django_assert_num_queries):
    with django_assert_num_queries(3):
        notify_all(Kind.TURN, user_ids=[each.pk for each in people], key="once", path="/")

    assert (Notification.objects.count(), Job.objects.count()) == (4, 0)


def test_settling_and_withdrawing_touch_only_what_they_name(anna, boris):
    for user in (anna, boris):
        call(user)
        call(user, Kind.STARTED)
    call(anna, key="other", table_key="otherothe234")

    settle(Kind.TURN, table_key=TABLE, user_id=anna.pk)
    withdraw(Kind.STARTED, table_key=TABLE)

    assert list(Notification.objects.order_by("pk").values_list("user", "key", "is_read")) == [
        (anna.pk, "once", True),
        (boris.pk, "once", False),
        (anna.pk, "other", False),
    ]


def test_one_that_has_lapsed_stops_calling(anna):
    call(anna, until=timezone.now() - timedelta(seconds=1))

    assert calling(anna) == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_kind_and_piece_of_news_has_a_sentence_of_its_own(anna, boris, language):
    facts = {"tournament": "100% Cup", "round": 2, "club": "100% Club", "number": 1}
    for kind in set(Kind) - {Kind.TOURNAMENT, Kind.CLUB}:
        call(anna, kind, sender_id=boris.pk, facts=facts)
    for news in TournamentNews:
        call(anna, Kind.TOURNAMENT, key=news, facts=facts | {"news": news})
    for news in ClubNews:
        call(anna, Kind.CLUB, key=news, sender_id=boris.pk, facts=facts | {"news": news})

    with translation.override(language):
        sentences = calling(anna)

    assert len(set(sentences)) == len(Kind) - 2 + len(TournamentNews) + len(ClubNews)
    assert {each.replace("’", "").isascii() for each in sentences} == {language == "en"}


def test_a_block_or_a_deletion_takes_back_what_its_person_sent(anna, boris, vera):
    for sender in (boris, vera):
        call(anna, Kind.INVITED, key=sender.username, sender_id=sender.pk)

    blocking.block(owner=anna, player=boris)
    assert calling(anna) == ["Вера invites you to play."]
    delete_account(user=vera)
    assert calling(anna) == []


def test_a_page_shows_two_and_counts_the_rest_but_never_points_to_itself(anna, boris):
    call(anna, Kind.RESUMED, path="/rules/")
    call(anna)
    call(anna, Kind.STARTED)
    call(anna, Kind.INVITED, sender_id=boris.pk, facts={"stake": 50})

    page = client_of(anna).get("/rules/")

    assert "Boris invites you to play. Sit down and stake 50" in text_of(page)
    assert "Your game has begun. To the table 1 more notification" in text_of(page)
    assert f'formaction="/tables/{TABLE}/sit/"' in page.text
    assert "invites you" not in client_of(boris).get("/rules/").text


def test_the_list_keeps_what_is_settled_without_its_buttons_but_drops_played_turns(anna, boris):
    call(anna)
    call(anna, Kind.INVITED, sender_id=boris.pk)
    settle(Kind.INVITED, Kind.TURN, table_key=TABLE)

    words = text_of(client_of(anna).get("/notifications/"))

    assert "Boris invites you to play." in words
    assert "Sit down" not in words
    assert "your turn" not in words


def test_only_its_reader_dismisses_one_and_all_ends_at_what_the_page_had(anna, boris):
    first, second, _third = (call(anna, kind) for kind in (Kind.TURN, Kind.RESUMED, Kind.STARTED))

    client_of(boris).post(f"/notifications/{first.pk}/read/")
    assert len(calling(anna)) == 3
    client_of(anna).post(f"/notifications/{second.pk}/read/")
    assert calling(anna) == ["It is your turn in a slow game.", "Your game has begun."]
    client_of(anna).post(f"/notifications/{second.pk}/read-all/")
    assert calling(anna) == ["Your game has begun."]


def test_the_export_has_what_is_a_persons_own_but_no_key_to_their_browser(service, anna, boris):
    befriend(anna, boris)
    client = subscribe(anna, phone := service.browser())

    reply = client.get("/accounts/export/")

    assert [(each["kind"], each["name"]) for each in reply.json()["notifications"]] == [("invited", "Boris")]
    assert [each["name"] for each in reply.json()["follows"]] == ["Boris"]
    assert len(reply.json()["push_subscriptions"]) == 2
    assert not any(secret in reply.text for secret in phone.subscription.values())


def test_a_guest_who_logs_in_brings_what_the_account_lacks(guest, anna, boris):
    befriend(guest, boris)
    befriend(anna, boris)
    call(guest, Kind.STARTED)
    follow(follower=guest, player=anna)

    move_guest(guest=guest, account=anna)

    assert calling(anna) == ["Boris invites you to play.", "Your game has begun."]
    assert [each.followed for each in anna.follows.all()] == [boris]
