// Plays a century of Battle Magic through a client made by OpenAPI Generator.
import java.nio.file.Files;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Game {
  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(System.getenv().getOrDefault("LEYLINE_URL", "http://127.0.0.1:3000"));
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + System.getenv("LEYLINE_TOKEN")));
    var commands = new CommandsApi(client);
    var history = new HistoryApi(client);

    // After a body come the Idempotency-Key and Leyline-Act-As headers.
    var choices = new CreateWorldRequest().name("Camelot").ruleset("battle-magic");
    var world = new WorldsApi(client).createWorld(choices, null).getId();
    var sheet = new CreateCharacterRequest().name("Merlin").level(10L).spells(List.of("Haste"));
    var merlin = commands.sendCreateCharacter(world, sheet, "merlin-joins", null).getResult().getId();

    var century = new AdvanceTimeRequest().by(new Span(new SpanFields().years(100L)));
    System.out.println("The time is " + commands.sendAdvanceTime(world, century, null, null).getTime());

    var promotion = new UpdateCharacterRequest().character(merlin).level(11L).reason("A century of study");
    commands.sendUpdateCharacter(world, promotion, null, null);

    var haste = new CastSpellRequest().character(merlin).spell("Haste");
    haste.rolls(new CastSpellRolls().complexity(List.of(6L, 6L)));
    var cast = commands.sendCastSpell(world, haste, null, null);
    System.out.println("Haste is " + cast.getResult().getOutcome());

    var view = new ReadsApi(client).getCharacter(world, merlin, cast.getPosition(), null);
    System.out.println(view.getName() + " is a " + view.getTitle() + " who knows " + view.getSpells());

    var spells = new ReadsApi(client).listSpells(ReadsApi.APIListSpellsRequest.newBuilder().world(world).build());
    System.out.println("The book begins with " + spells.getItems().get(0).getName());

    var castings = HistoryApi.APIListHistoryEventsRequest.newBuilder().world(world).type(List.of("SpellCast"));
    for (var event : history.listHistoryEvents(castings.build()).getItems()) {
      var data = client.getObjectMapper().convertValue(event.getData(), SpellCastEvent.class);
      System.out.println("At " + event.getTime() + " the dice were " + data.getDice().stream().map(Die::getFace).toList());
    }

    var chronicle = history.getHistoryChronicle(HistoryApi.APIGetHistoryChronicleRequest.newBuilder().world(world).build());
    System.out.println(Files.readAllLines(chronicle.toPath()).get(0));

    try {
      commands.sendCastSpell(world, haste, null, null);
    } catch (ApiException refusal) {
      var problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
      System.out.println("Refused: " + problem.getCode());
    }
  }
}
