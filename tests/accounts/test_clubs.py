import pytest

from accounts import blocking, clubs
from accounts.clubs import membership
from accounts.models import Club, Role, User
from accounts.notifications.wording import sentence
from accounts.terms import FOR_GOOD
from core.errors import Refused
from portal.privacy.deletion import delete_account
from tests.games.seasons.builders import club_of
from tests.games.tables.tables import client_of, race


@pytest.fixture
def club(trio):
    return club_of(*trio)


def roles(club):
    return {str(each.user): each.role for each in club.members}


def appoint(club, owner, member, role=Role.ORGANISER):
    clubs.set_role(club_id=club.pk, user=owner, member_id=member.pk, role=role)


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\u202eb"])
def test_a_name_is_short_and_printable(anna, name):
    with pytest.raises(Refused, match="1 to 60"):
        clubs.found(owner=anna, name=name)


def test_neither_a_guest_nor_somebody_muted_makes_a_club(guest, anna):
    anna.muted_until = FOR_GOOD
    for user, reason in [(guest, "registered"), (anna, "muted")]:
        with pytest.raises(Refused, match=reason):
            clubs.found(owner=user, name="Ours")


def test_a_replaced_link_lets_nobody_in_and_a_listed_club_needs_none(club, anna, gleb):
    clubs.replace_invite(club_id=club.pk, user=anna)
    with pytest.raises(Club.DoesNotExist):
        clubs.join(club_id=club.pk, user=gleb, invite=club.invite)

    clubs.edit(club_id=club.pk, user=anna, is_listed=True)
    assert club.name in client_of(None).get("/clubs/").text
    assert "Join the club" in client_of(gleb).get(club.get_absolute_url(), follow=True).text
    for _twice in range(2):
        clubs.join(club_id=club.pk, user=gleb)
    assert roles(club)["Gleb"] == "member"


def test_a_visitor_joins_by_the_link_as_a_guest_with_a_nickname(club):
    page = client_of(None).post(club.invite_path, {"nickname": "Uncle"}, follow=True)

    assert page.redirect_chain == [(club.get_absolute_url(), 302)]
    assert "Uncle (guest)" in roles(club)


def test_somebody_removed_is_told_and_stays_out_until_they_are_let_back(club, anna, boris):
    clubs.remove(club_id=club.pk, user=anna, member_id=boris.pk)
    clubs.leave(club_id=club.pk, user=boris)

    assert sentence(boris.notifications.get()) == "Friday Aces: you have been removed from the club."
    with pytest.raises(Refused, match="cannot join"):
        clubs.join(club_id=club.pk, user=boris, invite=club.invite)
    clubs.readmit(club_id=club.pk, user=anna, member_id=boris.pk)
    clubs.join(club_id=club.pk, user=boris, invite=club.invite)
    assert roles(club)["Boris"] == "member"


def test_a_block_with_the_owner_and_a_full_club_keep_people_out(club, anna, gleb, guest, monkeypatch):
    blocking.block(owner=anna, player=gleb)
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    for user, reason in [(gleb, "cannot join"), (guest, "at most 3")]:
        with pytest.raises(Refused, match=reason):
            clubs.join(club_id=club.pk, user=user, invite=club.invite)


def test_an_organiser_cannot_touch_the_owner_or_what_is_the_owners(club, anna, boris, vera):
    appoint(club, anna, boris)

    for act in (
        lambda: clubs.remove(club_id=club.pk, user=boris, member_id=anna.pk),
        lambda: appoint(club, boris, vera),
        lambda: appoint(club, boris, boris, Role.OWNER),
        lambda: clubs.edit(club_id=club.pk, user=boris, is_listed=True),
        lambda: clubs.edit(club_id=club.pk, user=vera, notice="Mine"),
    ):
        with pytest.raises(Refused, match="owner"):
            act()
    clubs.remove(club_id=club.pk, user=boris, member_id=vera.pk)
    assert roles(club) == {"Anna": "owner", "Boris": "organiser"}


def test_handing_on_twice_hands_on_once(club, anna, vera):
    for _twice in range(2):
        appoint(club, anna, vera, Role.OWNER)

    assert roles(club) == {"Anna": "organiser", "Boris": "member", "Вера": "owner"}


def test_a_leader_who_comes_back_is_an_ordinary_member(club, anna):
    clubs.leave(club_id=club.pk, user=anna)
    clubs.join(club_id=club.pk, user=anna, invite=club.invite)

    assert roles(club) == {"Anna": "member", "Boris": "owner", "Вера": "member"}


def test_a_club_passes_to_an_organiser_then_an_account_then_a_guest_and_then_closes(trio, guest):
    anna, boris, vera = trio
    club = club_of(anna, guest, boris, vera)
    appoint(club, anna, vera)
    owners = []

    while owner := club.members.filter(role=Role.OWNER).first():
        owners.append(owner.user_id)
        delete_account(user=User.objects.get(pk=owner.user_id))

    assert owners == [anna.pk, vera.pk, boris.pk, guest.pk]
    assert Club.objects.get().name == ""
    assert client_of(None).get(club.invite_path).status_code == 404


def test_the_owner_and_the_heir_leave_at_once(transactional_db, club, anna, boris):
    race(*(lambda user=user: clubs.leave(club_id=club.pk, user=user) for user in (anna, boris)))

    assert roles(club) == {"Вера": "owner"}
