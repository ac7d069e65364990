"""One method for each call of the public API."""

from teban.client.methods import Seeking, Streaming, Unary
from teban.client.subscription import Feed, Job, MatchWatch, PlayerWatch
from teban.gateway.v1 import command_pb2 as command
from teban.gateway.v1 import feed_pb2 as feed
from teban.gateway.v1 import match_pb2 as match
from teban.gateway.v1 import player_pb2 as player
from teban.gateway.v1 import simulation_pb2 as simulation
from teban.log.v1.event_pb2 import Event


class Calls:
    """Each method takes its request message, or that message's fields by name."""

    list_games = Unary(match.ListGamesRequest, match.ListGamesResponse)
    """Lists the games, with their variants and options."""
    create_match = Unary(match.CreateMatchRequest, match.CreateMatchResponse)
    """Creates a match."""
    find_match = Seeking(match.FindMatchRequest, match.Match)
    """Waits for opponents, and returns the match with them."""
    submit_action = Unary(match.SubmitActionRequest, match.SubmitActionResponse)
    """Stores an action if the rules accept it. Set `turn_version` or `expected_version`."""
    check_action = Unary(match.CheckActionRequest, match.CheckActionResponse)
    """Judges an action without storing it."""
    get_match = Unary(match.GetMatchRequest, match.GetMatchResponse)
    """Reads a match as it is now, or as it was at a version."""
    list_matches = Unary(match.ListMatchesRequest, match.ListMatchesResponse)
    """Reads one page of matches, newest first."""
    list_legal_actions = Unary(match.ListLegalActionsRequest, match.ListLegalActionsResponse)
    """Lists actions that would be accepted."""
    watch_match = Streaming(match.WatchMatchRequest, Event, MatchWatch)
    """Follows a match's events, stored and then live, each once and in order, until it ends."""
    import_match = Unary(match.ImportMatchRequest, match.ImportMatchResponse)
    """Stores each game of a record file as a finished match: all of them, or none."""
    export_match = Unary(match.ExportMatchRequest, match.ExportMatchResponse)
    """Writes a match as a record file."""
    get_record = Unary(match.GetRecordRequest, match.GetRecordResponse)
    """Reads a match's moves as a tree, with the comments and variations of its imported file."""
    view_line = Unary(match.ViewLineRequest, match.ViewLineResponse)
    """Shows where actions lead from a version of a match, and stores nothing."""
    fork_match = Unary(match.ForkMatchRequest, match.ForkMatchResponse)
    """Creates a match that continues from a version of another."""
    rematch = Unary(match.RematchRequest, match.RematchResponse)
    """Creates the rematch of a finished match, with the seats rotated."""
    join_match = Unary(command.JoinMatchRequest, command.JoinMatchResponse)
    """Takes a seat."""
    decline_invitation = Unary(command.DeclineInvitationRequest, command.DeclineInvitationResponse)
    """Turns down a seat, which aborts the match."""
    leave_match = Unary(command.LeaveMatchRequest, command.LeaveMatchResponse)
    """Gives up a seat before the first move."""
    abort_match = Unary(command.AbortMatchRequest, command.AbortMatchResponse)
    """Ends a match with no result."""
    seat_bot = Unary(command.SeatBotRequest, command.SeatBotResponse)
    """Has a bot play a seat, or takes the seat back."""
    resign = Unary(command.ResignRequest, command.ResignResponse)
    """Withdraws a seat from the game."""
    offer_draw = Unary(command.OfferDrawRequest, command.OfferDrawResponse)
    """Proposes a draw."""
    request_takeback = Unary(command.RequestTakebackRequest, command.RequestTakebackResponse)
    """Proposes to take moves back."""
    answer_offer = Unary(command.AnswerOfferRequest, command.AnswerOfferResponse)
    """Accepts, declines or withdraws the open offer."""
    pause_match = Unary(command.PauseMatchRequest, command.PauseMatchResponse)
    """Stops play and the clocks, as a host."""
    resume_match = Unary(command.ResumeMatchRequest, command.ResumeMatchResponse)
    """Resumes a paused match, as a host."""
    add_time = Unary(command.AddTimeRequest, command.AddTimeResponse)
    """Gives a seat more time, as a host."""
    adjudicate_match = Unary(command.AdjudicateMatchRequest, command.AdjudicateMatchResponse)
    """Ends a match with a given result, as a host."""

    create_guest = Unary(player.CreateGuestRequest, player.CreateGuestResponse)
    """Creates a guest, and returns its token. `guest` also goes on to use it."""
    renew_guest = Unary(player.RenewGuestRequest, player.RenewGuestResponse)
    """Gives the calling guest a fresh token for the same id."""
    set_display_name = Unary(player.SetDisplayNameRequest, player.SetDisplayNameResponse)
    """Sets or erases a display name."""
    get_players = Unary(player.GetPlayersRequest, player.GetPlayersResponse)
    """Looks display names up."""
    watch_player = Streaming(player.WatchPlayerRequest, player.WatchPlayerResponse, PlayerWatch)
    """Follows all of a player's matches. Each page has the cursor that resumes after it."""
    get_leaderboard = Unary(player.GetLeaderboardRequest, player.GetLeaderboardResponse)
    """Reads one page of a game's rated players, best first."""
    get_ratings = Unary(player.GetRatingsRequest, player.GetRatingsResponse)
    """Reads a player's rating and rank at each game."""
    ban_player = Unary(player.BanPlayerRequest, player.BanPlayerResponse)
    """Bans a player, as a host."""
    unban_player = Unary(player.UnbanPlayerRequest, player.UnbanPlayerResponse)
    """Lifts a ban, as a host."""
    list_bans = Unary(player.ListBansRequest, player.ListBansResponse)
    """Reads one page of the banned players, as a host."""
    erase_player = Unary(player.ErasePlayerRequest, player.ErasePlayerResponse)
    """Does part of a player's erasure, as a host. Repeat it with its `pseudonym` until `done`."""
    export_player = Unary(player.ExportPlayerRequest, player.ExportPlayerResponse)
    """Reads one page of all that is stored about a player, as a host."""

    read_feed = Streaming(feed.ReadFeedRequest, feed.ReadFeedResponse, Feed)
    """Reads the whole log in commit order. Each page has the cursor that resumes after it."""
    verify_matches = Unary(feed.VerifyMatchesRequest, feed.VerifyMatchesResponse)
    """Judges stored matches again, and reports where the result differs from the log."""
    expire_matches = Unary(feed.ExpireMatchesRequest, feed.ExpireMatchesResponse)
    """Removes one page of old finished matches for good, as a host."""

    run_playouts = Unary(simulation.RunPlayoutsRequest, simulation.RunPlayoutsResponse)
    """Plays random games to their end, for win rates and mean scores."""
    analyze = Streaming(simulation.AnalyzeRequest, simulation.AnalyzeResponse, Job)
    """Finds the best actions of a position, with their values and main lines."""
    review = Streaming(simulation.ReviewRequest, simulation.ReviewResponse, Job)
    """Evaluates every move that led to a position, and marks the worst mistakes."""
    solve_mate = Streaming(simulation.SolveMateRequest, simulation.SolveMateResponse, Job)
    """Looks for a mate by the seat to move, and then for shorter ones."""
    describe_kit = Unary(simulation.DescribeKitRequest, simulation.DescribeKitResponse)
    """Lists a skill kit's stats, settings and skills."""
    run_skills = Unary(simulation.RunSkillsRequest, simulation.RunSkillsResponse)
    """Runs a plan or the priority policy on a skill kit."""
    optimize_skills = Streaming(
        simulation.OptimizeSkillsRequest, simulation.OptimizeSkillsResponse, Job
    )
    """Searches for the playable plan that deals the most damage."""
